"""Terminal output and HTML as short lines that are the same on every run."""

import re
import textwrap

_BLOCKS = "p div pre h1 h2 h3 li tr summary details section".split()  # noqa: SIM905
_SCORE = re.compile(r"\W*(iniziale|base|intermedio|avanzato)\W+(\d+/\d+) ")
_HINT_TITLE = re.compile(r"Suggeriment[oi]( \d+ di \d+)?")
_GUTTER = re.compile(r"^\d* ?[│|]( |$)")


def terminal_lines(text):
    return [_GUTTER.sub("| ", line.strip()).strip() for line in text.splitlines() if line.strip()]


def levels_passed(lines):
    scores = (match.groups() for match in map(_SCORE.match, lines) if match)
    return [level for level, score in scores if len(set(score.split("/"))) == 1]


def html_lines(soup):
    for tag in soup.select("td, small, br"):
        tag.insert_before(" ")
    for tag in soup.select(".calls code") + soup.find_all(_BLOCKS):
        tag.insert_before("\n")
        tag.insert_after("\n")
    return terminal_lines(soup.get_text())


def page_lines(page):
    """Without what every page repeats; of rules and of pictures of cards, only the counts."""
    for tag in page.select("head, footer, h1, time, .tiles .title"):
        tag.decompose()
    for tag in page.select("section:has(> #codice), p:has(> a[href^='#']), .remarks"):
        tag.decompose()
    for tag in page.select("details:has(> ul.checks), details.more > ul"):
        tag.decompose()
    for tag in page.find_all("h2", string="Tutte le prove"):
        tag.decompose()
    for tag in page.select(".cards"):
        tag.replace_with(f"[{len(tag.select('img'))} cards]")
    for tag in page.select("header, .tiles, .got, .expected"):
        tag.string = " ".join(tag.get_text(" ").split())
    return html_lines(page.body)


def _squeezed(text):
    """What is left to compare when wrapping and the punctuation of a layout are set aside."""
    return re.sub(r"[\s`.:|]|Attenzione:|⚠️", "", text)


class Abridger:
    """Shortens what is said about one program."""

    def __init__(self, exercise, checks, source, in_full):
        self._title = exercise.title
        self._source = source.split("\n")
        self._in_full = in_full
        hints = (hint for owner in (*checks, *exercise.levels) for hint in owner.hints)
        self._hints = set(map(_squeezed, hints))

    def alone(self, lines):
        lines = self._steady(lines)
        if self._in_full:
            return lines
        scores = [" ".join(match.groups()) for match in map(_SCORE.match, lines) if match]
        return ([", ".join(scores)] if scores else []) + self._brief(lines)

    def beside(self, prova, lines):
        """What a cell says and `prova` does not (+), and the other way round (-)."""
        if self._in_full:
            return self.alone(lines)
        added, lacking = self._only_in(lines, prova), self._only_in(prova, lines)
        return [f"+ {line}" for line in added] + [f"- {line}" for line in lacking]

    def _only_in(self, lines, others):
        said = _squeezed("".join(others))
        scores = {match.groups() for match in map(_SCORE.match, others) if match}
        kept = [line for line in lines if _squeezed(line) not in said]
        own = [m.groups() for m in map(_SCORE.match, kept) if m and m.groups() not in scores]
        # A cell shows one level, or words the game differently: the cases in full hold that.
        own = own if len(scores) > 1 else []
        kept = [line for line in kept if not re.match(r"Gioco sbloccato|Il gioco si", line)]
        return [*map(" ".join, own), *self._brief(self._steady(kept))]

    def _brief(self, lines):
        kept = []
        for line in lines:
            if _squeezed(line) in self._hints:  # the exercise's own text, quoted whole
                row = kept.pop() if kept and kept[-1].startswith("hints:") else "hints:"
                kept.append(f"{row} «{textwrap.shorten(line, 26, placeholder='…')}»")
            elif not (
                _SCORE.match(line)
                or _HINT_TITLE.fullmatch(line)
                or line.removesuffix(")").partition(" (")[0] == self._title
            ):
                kept.append(line)
        return kept

    def _steady(self, lines):
        return [re.sub(r"\b([Rr]iga) (\d+)", self._quote_line, line) for line in lines]

    def _quote_line(self, match):
        """A line's text in place of its number, which any edit of the solution would shift."""
        return f"{match[1]} ⟨{self._source[int(match[2]) - 1].strip()[:40].rstrip()}⟩"
