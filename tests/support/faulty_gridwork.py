import sys
from pathlib import Path

sys.path[0] = str(Path(__file__).parents[2])

if __name__ == "__main__":
    from gridwork.cli.main import main
    from tests.support import faults

    faults.install()
    main()
