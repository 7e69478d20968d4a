"""An ability, option, effect or resource to any depth: its outline, beside the form of the selected row."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec.structs import asdict, replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from tracker.errors import Refusal
from tracker.rules.ability import Ability
from tracker.rules.attack import Attack
from tracker.rules.makeup import definition
from tracker.rules.reading import ability_types, check_nesting
from tracker.rules.resource import Resource
from tracker.rules.vocabulary import Effect, Step, steps_of
from tracker.schema.fields import defaults_of, labelled_fields
from tracker.schema.paths import Path, part_at, with_part
from tracker.ui import theme, widgets
from tracker.ui.forms import from_library, outline
from tracker.ui.forms.context import Context
from tracker.ui.forms.dialog import FormDialog
from tracker.ui.forms.followers import carried_over, followers
from tracker.ui.forms.form import Form
from tracker.ui.forms.outline_panel import OutlinePanel

_SENTENCE_SHOWN = 420
_WARNINGS_SHOWN = 2


def as_kind(ability: Ability, kind: type[Ability]) -> Ability:
    """The same ability as another kind, keeping whatever the two have in common."""
    fields = asdict(ability)
    if isinstance(ability, Attack) and issubclass(kind, Attack):
        fields[kind.dice_field] = fields.get(ability.dice_field)
    elif isinstance(ability, Attack):
        fields["steps"] = (*ability.steps, *ability.on_hit)
    usual = defaults_of(type(ability))
    # A 0 or a blank stays if the GM put it there, and otherwise gives way to the new kind's default.
    kept = {
        name: value
        for name, value in fields.items()
        if name in kind.__struct_fields__ and (value or value != usual.get(name, value))
    }
    with suppress(ValueError):
        return kind(**kept)
    changed = kind(name=ability.name)
    for name, value in kept.items():  # Only what the new kind refuses is left behind.
        with suppress(ValueError):
            changed = replace(changed, **{name: value})
    return changed


class OutlineEditor(QWidget):
    edited = Signal(object)

    def __init__(self, context: Context, *, trait: bool = False, in_library: bool = False) -> None:
        """A `trait` is an effect that nobody gave and nothing ends."""
        super().__init__()
        self.value: Any = None
        self._context, self._trait, self._in_library = context, trait, in_library
        self._path: Path = ()
        self._forms: dict[type, Form] = {}
        self._shown: dict[Form, Path] = {}
        self._followers: list[Path] = []
        self._first_kind: Any = None
        self._last_made: Any = None
        self.sentence = widgets.label(wrap=True, scale=1.05)
        self.sentence.setAccessibleName("What it will do")
        self.sentence.setMinimumHeight(2 * self.sentence.fontMetrics().height())
        self.sentence.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.warning = widgets.label(role=theme.ALARM, wrap=True)
        self._note = widgets.label(role=theme.MUTED, wrap=True)
        self.panel = OutlinePanel(self._may_leave)
        self.panel.chosen.connect(self._select)
        self.panel.changed.connect(self._restructure)
        self.panel.opened.connect(self.focus)
        self.kind = widgets.Combo("Kind", {kind: kind.title for kind in ability_types(context.game)})
        self.kind.setMinimumContentsLength(9)
        self.kind.activated.connect(self._kind_chosen)
        self._title = widgets.label(bold=True, role=theme.ACCENT)
        self._keep = widgets.button("To library", self._to_library)
        self._take = widgets.button("From library…", self._from_library)
        if context.session:  # A dialog covers the status line, where the library answers.
            context.session.said.connect(self._tell)
        self._column = widgets.column(None)
        self._column.setContentsMargins(0, 0, 4, 0)
        area = self._area = widgets.scrolling(widgets.holding(self._column))
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        area.setMinimumWidth(32 * self.fontMetrics().height())
        area.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        head = widgets.row(self._title, self.kind, None, self._take, self._keep)
        sides = widgets.row(self.panel, right := widgets.column(head, area, self._note, grow=area))
        sides.setStretchFactor(self.panel, 4)
        sides.setStretchFactor(right, 5)
        sides.setSpacing(14)
        self.setLayout(widgets.column(self.sentence, sides, self.warning, grow=sides))
        keys = {
            "Ctrl+Up": partial(self.panel.step, -1),
            "Ctrl+Down": partial(self.panel.step, 1),
            "Ctrl+N": self.panel.offer_additions,
        }
        for key, pressed in keys.items():
            shortcut = QShortcut(QKeySequence(key), self)
            shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
            shortcut.activated.connect(pressed)

    @property
    def _whole(self) -> Context:
        given = isinstance(self.value, Effect) and not self._trait
        return self._context.but(whole=self.value, place=frozenset(["given"] * given))

    def show_value(self, value: Any) -> None:
        self.value = value
        is_flat = isinstance(value, Resource)
        self.panel.setVisible(not is_flat)
        self._select(())
        # Room for its own form, and for an effect's; a longer one scrolls.
        unit, wanted = self.fontMetrics().height(), self._column.sizeHint().height()
        self._area.setMinimumHeight(max((11 if is_flat else 20) * unit, min(wanted, 28 * unit)))

    def showEvent(self, event: QShowEvent) -> None:
        """Once the dialog has its size, the form gives way to notes, which would push buttons out."""
        super().showEvent(event)
        self._area.setMinimumHeight(0)

    def _select(self, path: Path) -> None:
        self._path, shown = path, {}
        for place, each in enumerate(outline.blocks_of(self.value, path)):
            block = part_at(self.value, each)
            form = self._form_for(type(block))
            form.context = outline.context_at(self._whole, each)
            form.show_value(block, discard=True)
            self._column.insertWidget(place, form)
            shown[form] = each
        for form in self._forms.values():
            form.setVisible(form in shown)
        self._shown, self._followers = shown, followers(self._context.game, self.value, path)
        part = part_at(self.value, path)
        self._title.setText(
            "Kind" if isinstance(part, Ability) else "Trait" if self._trait and not path else part.title
        )
        self.kind.setVisible(isinstance(part, Ability))
        self.kind.choose(type(part))
        may_be_kept = bool(self._context.session and from_library.library_kind(self._innermost))
        self._take.setVisible(may_be_kept)
        self._keep.setVisible(may_be_kept and not (self._in_library and not path))
        last: QWidget = self._keep
        labels = max(form.label_width() for form in shown) if len(shown) > 1 else 0
        for form in shown:
            form.indent(labels)
            last = widgets.tab_after(last, form)
        self._refresh()

    def _form_for(self, kind: type) -> Form:
        if kind not in self._forms:
            plain = [
                each.name for each in labelled_fields(kind) if not (each.item_types or each.type is Effect)
            ]
            form = self._forms[kind] = Form(kind, self._context, only=plain, live=True)
            form.edited.connect(partial(self._form_edited, form))
        return self._forms[kind]

    @property
    def _innermost(self) -> Any:
        return part_at(self.value, outline.blocks_of(self.value, self._path)[-1])

    def _form_edited(self, form: Form, *_: object) -> None:
        if form in self._shown:
            # Only its own fields: a form's value may hold an old copy of the blocks within it.
            path = self._shown[form]
            own = {name: getattr(form.value, name) for name in form.editors}
            before = part_at(self.value, path)
            after = replace(before, **own)
            self.value = carried_over(with_part(self.value, path, after), before, after, self._followers)
            self._refresh()
            self.edited.emit(self.value)

    def _restructure(self, value: Any, path: Path) -> None:
        self.value = value
        self._select(path)
        self.edited.emit(value)

    def _refresh(self, note: str = "") -> None:
        context = self._whole
        rows = outline.outline(context)
        self.panel.show_outline(context, rows, self._path)
        sentence = outline.sentence(context, self.value)
        self.sentence.setText(
            sentence if len(sentence) <= _SENTENCE_SHOWN else f"{sentence[:_SENTENCE_SHOWN]}…"
        )
        own_first = sorted(rows.flattened(), key=lambda row: row.path != self._path)
        warnings = list(dict.fromkeys(text for row in own_first for text in row.warnings))
        widgets.show_text(self.warning, "\n".join(f"⚠ {text}" for text in warnings[:_WARNINGS_SHOWN]))
        widgets.show_text(self._note, note or self._remark())

    def _remark(self) -> str:
        """What an effect's name alone brings, or might be thought to."""
        effect, game = self._innermost, self._context.game
        if not isinstance(effect, Effect):
            return ""
        if known := definition(game, effect):
            return f"By the game's rules: {known.description}" if known.description else ""
        if not (effect.modifiers or effect.triggers) and from_library.namesake(self._context, effect):
            return f"The name alone does nothing. “From library…” takes the library's {effect.name}."
        return ""

    def _may_leave(self) -> bool:
        """Not while a field is wrong, or what was typed in it would be lost."""
        try:
            self._check_forms()
        except Refusal as refusal:
            widgets.show_text(self.warning, f"⚠ Mend this first, or remove it. {refusal}")
            return False
        return True

    def _check_forms(self) -> None:
        for form in self._shown:
            form.valid_value()

    def _kind_chosen(self) -> None:
        kind, before = self.kind.chosen, self.value
        if kind is not type(before):
            # Passing through a kind on the way to another must lose nothing.
            source = self._first_kind if before == self._last_made else before
            self._first_kind, self._last_made = (
                source,
                source if type(source) is kind else as_kind(source, kind),
            )
            self._restructure(self._last_made, ())

    def _to_library(self) -> None:
        assert self._context.session is not None
        if self._may_leave():
            self._context.session.keep(self._innermost)

    def _tell(self, text: str, _refusal: bool) -> None:
        widgets.show_text(self._note, text)

    def _from_library(self) -> None:
        def take(thing: Any) -> None:
            path = outline.blocks_of(self.value, self._path)[-1]
            self._restructure(with_part(self.value, path, thing), self._path)

        try:
            from_library.choose(
                self,
                self._context,
                from_library.library_kind(self._innermost) or Effect,
                take,
                self._innermost.name,
            )
        except Refusal as refusal:
            self._refresh(str(refusal))

    def valid_value(self) -> Any:
        """Raises a Refusal while any field is wrong."""
        self._check_forms()
        if not self.value.name.strip():
            raise Refusal("It needs a name.")
        check_nesting(self.value.name, _steps(self.value))
        return self.value

    def focus(self) -> None:
        form = list(self._shown)[-1]
        # Whom a step is for is seldom what the GM came to change.
        form.focus(
            next((name for name, each in form.editors.items() if name != "to" and not each.isHidden()), "")
        )


def _steps(thing: Any) -> Iterable[Step]:
    if isinstance(thing, Effect):
        return steps_of(thing)
    return thing.every_step if isinstance(thing, Ability) else getattr(thing, "steps", ())


def edit_in_outline(
    parent: QWidget,
    title: str,
    context: Context,
    thing: Any,
    then: Callable[[Any], object],
    *,
    trait: bool = False,
) -> None:
    """`then` gets the edited thing. A Refusal from it keeps the dialog open."""
    editor = OutlineEditor(context, trait=trait)
    editor.show_value(thing)
    dialog = FormDialog(
        parent,
        title,
        editor,
        use=lambda: then(editor.valid_value()),
        has_work=lambda: bool(editor.value != thing),
    )
    widgets.pop_up(dialog)
    editor.focus()
