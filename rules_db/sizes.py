"""Sizes as refusals and lists state them."""


def megabytes(size: int) -> str:
    return f"{max(size / 1e6, 0.1 if size else 0):,.1f} MB".replace(".0 ", " ")
