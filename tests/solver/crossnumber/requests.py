from gridwork.v1.solver_pb2 import SolveCrossnumberRequest
from tests.support.paths import EXAMPLES


def example(name):
    return (EXAMPLES / "crossnumbers" / f"{name}.xnum").read_text()


def request_for(text, **options):
    document = {"content": text.encode(), "filename": "p.xnum"}
    return SolveCrossnumberRequest(source={"document": document}, **options)


SMALL = example("small")
# Only trying each of its 10^20 values could show that nothing fits 1A.
ENDLESS = f"""allow: irregular grid
grid:
  {"." * 20}
  {"#" * 20}
  ..{"#" * 18}
1A: "q" not in english(it)
2A: it == 42
"""
