"""The start of both programs of the bundle, which are told apart by their names."""

import sys
from pathlib import Path

if Path(sys.executable).stem == "chatbio-gui":
    from chatbio_gui.app import main
else:
    from chatbio.cli import main

sys.exit(main())
