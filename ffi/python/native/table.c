// setuptools compiles only the sources in the package's own folder.
#include <table.c>
