"""Compiles the RTL with slang, which holds it to IEEE 1800 where Verilator and Yosys do not.

It takes slang's own arguments.
"""

import shlex
import sys

from pyslang.driver import Driver

driver = Driver()
driver.addStandardArgs()
sys.exit(
    not (
        driver.parseCommandLine(shlex.join(sys.argv))
        and driver.processOptions()
        and driver.parseAllSources()
        and driver.runFullCompilation()
    )
)
