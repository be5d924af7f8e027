"""What the benchmarks of live play share: scree on a pseudo-terminal. Linux only."""
import contextlib
import fcntl
import os
import pty
import select
import struct
import sys
import tempfile
import termios
import time
from collections.abc import Iterator
from pathlib import Path

ANSWERS = {b"\033[5n": b"\033[0n", b"\033[c": b"\033[?62c"}


class Terminal:
    """A player's process, on a terminal that answers queries at once and draws nothing."""

    open: list["Terminal"] = []

    def __init__(self, *command: str, niceness: int = 0, cols: int = 120,
                 rows: int = 40) -> None:
        self.pid, self.fd = pty.fork()
        if not self.pid:
            fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack("4H", rows, cols, 0, 0))
            os.nice(niceness)
            os.execv(command[0], command)
        self.seen = self.tail = b""
        self.heard_at = self.longest_silence = 0.0
        Terminal.open.append(self)
        self.wait_for(b"brush")

    def read(self) -> None:
        try:
            self.seen = os.read(self.fd, 1 << 16)
        except OSError:
            Terminal.open.remove(self)
            return
        now = time.monotonic()
        self.longest_silence = max(self.longest_silence, now - self.heard_at)
        self.heard_at = now
        for query, answer in ANSWERS.items():
            # A query may be split between two reads.
            self.send(answer * (self.tail[1 - len(query):] + self.seen).count(query))
        self.tail = (self.tail + self.seen)[-8:]

    def send(self, keys: bytes) -> None:
        os.write(self.fd, keys)

    def wait_for(self, text: bytes) -> float:
        start = self.heard_at = time.monotonic()
        self.seen, self.longest_silence = b"", 0.0
        while text not in self.seen:
            if self not in Terminal.open or time.monotonic() > start + 30:
                sys.exit(f"never saw {text!r}")
            pump(1, first=self)
        return time.monotonic() - start

    def pour(self, col: int, material: bytes) -> None:
        self.send(material + b"\033[<0;%d;8M" % col)

    def quit(self) -> None:
        self.send(b"q")
        while self in Terminal.open:
            pump(1)
        os.waitpid(self.pid, 0)


def pump(timeout: float, first: Terminal | None = None) -> None:
    by_fd = {terminal.fd: terminal for terminal in Terminal.open}
    ready = select.select(list(by_fd), [], [], timeout)[0]
    for fd in [first.fd] if first and first.fd in ready else ready:
        by_fd[fd].read()


def play(seconds: float) -> None:
    end = time.monotonic() + seconds
    while (left := end - time.monotonic()) > 0:
        pump(left)


def room_process() -> int:
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if any(os.readlink(fd).startswith(f"{os.environ['SCREE_SOCKET_DIR']}/scree-")
                   for fd in (process / "fd").iterdir()):
                return int(process.name)
        except OSError:
            continue
    sys.exit("the room has no process")


@contextlib.contextmanager
def empty_home() -> Iterator[None]:
    """Works in a new folder, with none of the user's settings, worlds or rooms."""
    with tempfile.TemporaryDirectory() as home:
        os.chdir(home)
        for name in [name for name in os.environ if name.startswith(("XDG_", "TMUX", "STY"))]:
            del os.environ[name]
        os.environ.update(HOME=home, SCREE_SOCKET_DIR=home, TERM="xterm-256color", LANG="C.UTF-8")
        yield
