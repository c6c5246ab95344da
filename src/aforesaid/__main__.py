"""`python -m aforesaid`."""

from aforesaid.cli import main

raise SystemExit(main())
