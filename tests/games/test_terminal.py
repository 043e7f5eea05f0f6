"""The real command on a pseudo-terminal, read through a terminal emulator."""

import re
import subprocess
import sys
import time

import pytest

from support.playing import source, stacked

termios = pytest.importorskip("termios", reason="needs a POSIX terminal")
pexpect = pytest.importorskip("pexpect")
pyte = pytest.importorskip("pyte")

ENTER_SCREEN, LEAVE_SCREEN, SHOW_CURSOR = "\x1b[?1049h", "\x1b[?1049l", "\x1b[?25h"


class Terminal:
    def __init__(self, folder, *arguments, rows=24):
        self.screen = pyte.Screen(80, rows)
        self.stream = pyte.Stream(self.screen)
        self.output = self.text = ""
        self.child = pexpect.spawn(
            sys.executable,
            ["-m", "settebello", "gioca", *arguments],
            cwd=folder,
            dimensions=(rows, 80),
            encoding="utf-8",
        )
        self.child.delaybeforesend = None

    def send(self, keys):
        self.child.send(keys)

    def wait(self, pattern, hurry=False):
        """With `hurry`, tap the space bar, which cuts pauses short and does nothing else."""
        deadline = time.monotonic() + 60
        while not (match := re.search(pattern, self.text)):
            assert time.monotonic() < deadline, self.text
            if hurry:
                self.send("    ")
            self._read()
        return match

    def finish(self):
        """The exit status and the last words, having checked that the terminal is as it was."""
        self.child.expect(pexpect.EOF, timeout=60)
        self.output += self.child.before
        modes = termios.tcgetattr(self.child.child_fd)[3]
        assert modes & termios.ECHO and modes & termios.ICANON
        self.child.close()
        assert self.output.count(ENTER_SCREEN) == self.output.count(LEAVE_SCREEN)
        assert self.output.rfind(SHOW_CURSOR) >= self.output.rfind("\x1b[?25l")
        assert "Traceback" not in self.output
        return self.child.exitstatus, self.output.rpartition(LEAVE_SCREEN)[2]

    def _read(self):
        """Up to a silence, so that no screen is judged half drawn."""
        try:
            data = self.child.read_nonblocking(1 << 16, 0.2)
            while True:
                self.output += data
                self.stream.feed(data)
                data = self.child.read_nonblocking(1 << 16, 0.01)
        except pexpect.TIMEOUT:
            rows = (self.screen.buffer[y] for y in range(self.screen.lines))
            self.text = "\n".join("".join(row[x].data for x in range(80)) for row in rows)


@pytest.fixture
def terminal(tmp_path):
    opened = []

    def start(name, text, *arguments, **options):
        (tmp_path / f"{name}.py").write_text(text, encoding="utf-8")
        opened.append(Terminal(tmp_path, name, *arguments, **options))
        return opened[-1]

    yield start
    for each in opened:
        each.child.close(force=True)


def test_blackjack_from_the_first_bet_to_leaving(terminal):
    game = terminal("blackjack", stacked("blackjack", "2p 6p 3p 5p 9f 10p Kp"))
    game.wait("PREMI N PER COMINCIARE")
    assert "Giochi con blackjack.py" in game.text
    game.send("n\x1b[A\x1b[A")
    game.wait("HAI 100 FICHES E NE PUNTI 20")
    game.send("d")
    game.wait(r"(?s)R  Raddoppia.*3\+\?|3\+\?.*R  Raddoppia")
    game.send("r")
    game.wait(r"IL BANCO SBALLA: VINCI! \+40")
    game.send("\r\rcc")
    game.wait("SBALLI: PERDI 20 FICHES")
    game.send("\x1b")
    game.wait("VUOI USCIRE")
    game.send("nn")
    game.wait("HAI 120 FICHES")
    game.send("\x1b")
    game.wait("VUOI USCIRE")
    game.send("s")
    assert game.finish() == (0, "")


def test_a_whole_match_of_scopa(terminal):
    game = terminal("scopa", source("scopa"), "--seed", "1")
    game.wait("COMINCIA")
    game.send("\r")
    game.wait("TOCCA A TE")
    for card, question in (("1", "LA SCARTI"), ("3", "ANNULLA")):
        game.send(card)
        game.wait(question)
        game.send("\x1b")  # takes the card back, and does not offer to leave
        game.wait("TOCCA A TE")
    deals = 0
    while True:
        prompt = game.wait("TOCCA A TE|PROSSIMA SMAZZATA|NUOVA PARTITA", hurry=True)[0]
        if prompt == "NUOVA PARTITA":
            break
        if prompt == "PROSSIMA SMAZZATA":
            deals += 1
            game.send("\r")
            game.wait("MANO 1")
            continue
        game.send("1")
        if game.wait("LA SCARTI|ANNULLA")[0] == "LA SCARTI":
            game.send("s")
        else:
            while offer := re.search(r"(\w)  Prendi", game.text):
                game.send(offer[1])
                game.wait(rf"(?s)\A(?!.*{offer[0]})")
        game.wait(r"(?s)\A(?!.*(LA SCARTI|ANNULLA))")
    mine, theirs = map(int, game.wait(r"PARTITA A 11 +(\d+) +(\d+)").groups())
    assert deals >= 1
    assert theirs >= 11 and theirs > mine
    assert "HA VINTO IL VIC" in game.text
    game.send("\x03")
    assert game.finish()[0] == 0


def test_an_error_in_mid_game_restores_the_terminal_and_explains(terminal):
    mistake = ("self.puntata *= 2", "self.puntata *= 2 if self.puntata == 10 else due")
    text = stacked("blackjack", "2p 6p 3p 5p", "avanzato", mistake)
    game = terminal("blackjack", text)
    game.wait("PREMI N")
    game.send("n+dr")
    status, last_words = game.finish()
    line = text[: text.index(mistake[1])].count("\n") + 1
    assert status == 1
    assert "Per il prossimo passo: settebello prova blackjack" in last_words
    assert "Il nome «due» non è definito" in last_words
    assert f"blackjack.py, riga {line}, in TavoloBlackjack.raddoppia" in last_words


def test_a_locked_game_never_takes_the_screen(terminal):
    game = terminal("scopa", source("scopa", "base"))
    status, last_words = game.finish()
    assert status == 1
    assert "Il gioco si sblocca con il livello intermedio" in last_words
    assert ENTER_SCREEN not in game.output


def test_keys_from_a_pipe_give_plain_screens(tmp_path):
    command = [sys.executable, "-m", "settebello", "gioca", "blackjack", "--seed", "3"]
    done = subprocess.run(
        command, input="ndcs", cwd=tmp_path, capture_output=True, encoding="utf-8"
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("Giochi con la soluzione dell'insegnante\n")
    assert "VINCI! +10" in done.stdout
    assert "\x1b" not in done.stdout
