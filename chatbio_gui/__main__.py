import sys

from chatbio_gui.app import main

sys.exit(main())
