"""One player who types long lines and reads long answers, while others are timed."""

from itertools import count

from benchmarks.asking import read_all
from benchmarks.bots import Bot, Crowd
from benchmarks.failure import BenchmarkFailed

_markers = count(800_000_000)


class Actor:
    def __init__(self, crowd: Crowd, bot: Bot) -> None:
        self.crowd, self.bot = crowd, bot
        # What is sent may be more than the socket takes at once.
        bot.socket.settimeout(crowd.patience_seconds)

    def do(self, line: str, expected: str = "", *, to_the_end: bool = True) -> str:
        """Dreamhall's whole answer, or its first page."""
        self.crowd.forget()
        self.bot.send(line)
        pages = [read_all(self.crowd, self.bot)]
        while to_the_end and b"`more` to read on" in pages[-1]:
            self.crowd.forget()
            self.bot.send("more")
            pages.append(read_all(self.crowd, self.bot))
        answer = b"".join(pages).decode(errors="replace")
        if expected not in answer:
            raise BenchmarkFailed(
                f"The answer to `{line[:40]}` lacks {expected!r}:\n{answer[-600:]}"
            )
        return answer

    def get_past(self, line: str) -> None:
        """On any server, whatever it answers: the player can still speak afterwards."""
        self.bot.send(line)
        marker = str(next(_markers))
        self.bot.send(f"say {marker}")
        self.crowd.wait_for(marker, [self.bot])
