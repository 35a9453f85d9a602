def use_huge_pages() -> None:
    """Has the rest of the process keep its objects in huge pages, where Linux offers them."""

def bare_subclass(bases: tuple[type, ...]) -> type:
    """An empty class, which inherits the layout and the special methods of `bases` as they are."""
