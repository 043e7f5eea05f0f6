"""The keyboard buffer, the key matrix and the joysticks.

Neither a script nor a terminal says when a key comes up, so each is held for a moment.
The arrows and the space bar double as both joysticks, while the program reads only those.
"""

from c64card import petscii
from c64card.console import Console
from c64card.matrix import NO_KEY, POSITIONS, SHIFT
from c64card.memory import KEY_BUFFER, KEY_COUNT, Memory

_LAST_KEY, _CURRENT_KEY, _MODIFIERS, _PORT_2, _PORT_1 = 197, 203, 653, 56320, 56321
ADDRESSES = frozenset({KEY_COUNT, _LAST_KEY, _CURRENT_KEY, _MODIFIERS, _PORT_2, _PORT_1})

_BUFFER_SIZE = 10
_LONGEST_POKED = 15  # loaders overfill the buffer, which works as far as the text colour's cell
_STICK_BITS = {"up": 1, "down": 2, "left": 4, "right": 8, "space": 16}
_STICK = {petscii.NAMED[name]: bit for name, bit in _STICK_BITS.items()}
_LEFT_SHIFT = 15
_IDLE_COLUMNS = 127
# In microseconds: a key stays down; then up; the joystick is read alone before it gets the arrows.
_HOLD, _GAP, _STICK_ALONE = 150_000, 50_000, 300_000


class Controls:
    def __init__(self, memory: Memory, joystick: bool = False) -> None:
        self._memory, self._ram = memory, memory.ram
        self._always_stick = joystick
        memory.poked[KEY_COUNT] = False
        self.attach(Console())

    def attach(self, console: Console) -> None:
        self.console = console
        self._read_keys = False
        self._stick_since: int | None = None  # read since then, with no look at the keyboard
        self.release()

    def release(self) -> None:
        self._held: int | None = None
        self._is_stick = False
        self._until = 0

    def press(self, key: int) -> None:
        self._held, self._until = key, self._memory.microseconds + _HOLD
        self._is_stick = key in _STICK and self._arrows_are_stick()
        ram = self._ram
        if not self._is_stick and ram[KEY_COUNT] < _BUFFER_SIZE:
            ram[KEY_BUFFER + ram[KEY_COUNT]] = key
            ram[KEY_COUNT] += 1

    def keys_waiting(self) -> int:
        self._look_at_keys()
        if not self._ram[KEY_COUNT]:
            self._memory.poked[KEY_COUNT] = False
            if self._is_stick:
                self._advance()
            elif (key := self.console.poll()) is not None:
                self.press(key)
        return self._ram[KEY_COUNT]

    def take_key(self) -> int | None:
        if not self.keys_waiting():
            return None
        key, *rest = self._buffer()
        self._memory.store(KEY_BUFFER, bytes(rest))
        self._ram[KEY_COUNT] = len(rest)
        return key

    def has_poked_line(self) -> bool:
        """Has the program put a RETURN in the buffer? One that a player left there is no order."""
        return self._memory.poked[KEY_COUNT] and petscii.RETURN in self._buffer()

    def read(self, address: int) -> tuple[int, bool]:
        """The byte at one of ADDRESSES, and whether it shows that nothing is pressed."""
        if address == KEY_COUNT:
            count = self.keys_waiting()
            return count, not count
        columns = self._ram[_PORT_2]
        if address == _PORT_2 or (address == _PORT_1 and columns == _IDLE_COLUMNS):
            if self._stick_since is None:
                self._stick_since = self._memory.microseconds
            # Any other key of a script is kept for when the program reads the keyboard.
            self._advance(may_press=self.console.upcoming() in _STICK and self._arrows_are_stick())
        elif address == _MODIFIERS:
            self._advance(may_press=False)
        else:
            self._look_at_keys()
            self._advance()
        if self._held is not None:
            self._memory.volatile_reads += 1
        return self._byte(address, columns), self._held is None

    def _byte(self, address: int, columns: int) -> int:
        held = self._held or 0
        stick = _STICK[held] if held and self._is_stick else 0
        position, modifiers = (NO_KEY, 0) if stick else POSITIONS.get(held, (NO_KEY, 0))
        if address == _PORT_2:
            return _IDLE_COLUMNS & ~stick
        if address == _PORT_1:
            for key in (position, _LEFT_SHIFT if modifiers == SHIFT else NO_KEY):
                if key != NO_KEY and not columns >> key // 8 & 1:
                    stick |= 1 << key % 8
            return 255 & ~stick
        return modifiers if address == _MODIFIERS else position

    def _advance(self, may_press: bool = True) -> None:
        """Let go of a key whose time is up; once the program has seen that, press the next."""
        now = self._memory.microseconds
        if now < self._until:
            return
        if self._held is not None:
            self.release()
            self._until = now + _GAP
        elif may_press and (key := self.console.poll()) is not None:
            self.press(key)

    def _look_at_keys(self) -> None:
        self._read_keys, self._stick_since = True, None

    def _arrows_are_stick(self) -> bool:
        # A game that takes both would otherwise move twice for each press.
        if self._always_stick or self._stick_since is None:
            return self._always_stick
        return not self._read_keys or self._memory.microseconds - self._stick_since > _STICK_ALONE

    def _buffer(self) -> bytearray:
        return self._ram[KEY_BUFFER : KEY_BUFFER + min(self._ram[KEY_COUNT], _LONGEST_POKED)]
