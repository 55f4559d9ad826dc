import sys

from . import PARTS, main

main(sys.argv[1:] or PARTS)
