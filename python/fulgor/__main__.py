"""The `fulgor` command, which `python -m fulgor` starts too, and `fulgor-convert`."""

from fulgor._installation import become


def main() -> None:
    become("fulgor")


def convert() -> None:
    become("fulgor-convert")


if __name__ == "__main__":
    main()
