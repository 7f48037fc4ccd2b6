"""Pair two people's agents through an untrusted relay, and prove what each person approved."""

from ._error import HandfastError as HandfastError
from ._generated import *
from ._untrusted import Untrusted as Untrusted
