"""Writing the roster, the log and the stat blocks for use elsewhere."""

from collections.abc import Callable
from pathlib import Path

from tracker.storage import disk
from tracker.ui.commands import Handlers
from tracker.ui.handlers.file_dialogs import FileDialogs
from tracker.ui.handlers.handler import Handler
from tracker.ui.session import Session


class Exporting(Handler):
    def __init__(self, session: Session, files: FileDialogs) -> None:
        super().__init__(session)
        self.files = files

    def commands(self) -> Handlers:
        return {
            "export_roster": self.export_roster,
            "export_log": self.export_log,
            "export_players_log": self.export_players_log,
            "export_stat_blocks": self.export_stat_blocks,
        }

    def _export(
        self, title: str, kinds: str, suffix: str, content: Callable[[Path], bytes], remark: str = ""
    ) -> None:
        def write(path: Path) -> None:
            disk.write_safely(path, content(path))
            self.session.say(f"Wrote {path.name}. {remark}".strip())

        self.files.choose_file(title, kinds, write, save_as=self.encounter.title + suffix)

    def export_roster(self) -> None:
        from tracker.exchange.sheets.export import LEFT_OUT, roster_csv

        self._export(
            "Export the roster", "CSV (*.csv)", ".csv", lambda _: roster_csv(self.encounter), LEFT_OUT
        )

    def export_log(self, *, for_players: bool = False) -> None:
        from tracker.exchange.log_export import log_document

        def content(path: Path) -> bytes:
            markdown = path.suffix.lower() != ".txt"
            return log_document(self.encounter, markdown=markdown, for_players=for_players).encode()

        suffix = " (players).md" if for_players else ".md"
        self._export("Export the log", "Markdown (*.md);;Text (*.txt)", suffix, content)

    def export_players_log(self) -> None:
        self.export_log(for_players=True)

    def export_stat_blocks(self) -> None:
        from tracker.ui.stat_blocks import stat_blocks_pdf

        self._export("Export stat blocks", "PDF (*.pdf)", ".pdf", lambda _: stat_blocks_pdf(self.encounter))
