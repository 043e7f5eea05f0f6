from c64card.startup import prepare


def main() -> None:
    prepare()
    from c64card import cli

    cli.main()


if __name__ == "__main__":
    main()
