"""Times conversions by whichever Gridwork is on the path.

Each line of input is a JSON list of files, as `PATH` or `PATH=KEY`. Each line of output is the
processor time for one of them, in ms.
"""

import json
import sys
import time
from pathlib import Path

from gridwork.conversion.convert import convert
from gridwork.v1.conversion_pb2 import ConvertRequest


def main():
    for line in sys.stdin:
        files = [each.partition("=") for each in json.loads(line)]
        contents = [(Path(path).read_bytes(), key) for path, _, key in files]
        start = time.process_time()
        for content, key in contents:
            source = {"document": {"content": content}}
            convert(ConvertRequest(source=source, target_format="xd", unlock_key=key))
        print((time.process_time() - start) * 1000 / len(contents), flush=True)


if __name__ == "__main__":
    main()
