"""Reading fifth edition as others write it. Each layout or file gives a `Printed`, and that a creature."""
