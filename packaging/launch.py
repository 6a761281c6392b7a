"""The start of both programs of the bundle, which are told apart by their names, and of their typesetter."""

import sys
from pathlib import Path

from chatbio.report import typesetter

if sys.argv[1:2] == [typesetter.ARGUMENT]:
    typesetter.serve(sys.argv[2])
    sys.exit()
elif Path(sys.executable).stem == "chatbio-gui":
    from chatbio_gui.app import main
else:
    from chatbio.cli import main

sys.exit(main())
