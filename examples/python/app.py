"""A Python app that gives programs its own functions as tools, and keeps sessions.

Start `hardwall serve`, and then run this with the same HARDWALL_API_KEY:

    python examples/python/app.py http://127.0.0.1:7420
"""

import os
import sys
from contextlib import closing

from hardwall_client import Hardwall, HardwallError

PRICES = {"tea": 3, "cake": 4}

with closing(Hardwall(sys.argv[1], os.environ["HARDWALL_API_KEY"])) as sandbox:

    @sandbox.tool
    def price(item: str, count: int = 1) -> int:
        """The price of some of one item."""
        return PRICES[item] * count

    print("run:", sandbox.run("await price({ item: input, count: 2 })", input="tea").value)
    print("a tool's error:", sandbox.run("await price({ item: 'soup' }).catch((error) => error.name)").value)
    print("a bad argument:", sandbox.run("await price({ item: 7 }).catch((error) => error.name)").value)

    with sandbox.context() as javascript:
        javascript.run("const prices = await Promise.all(['tea', 'cake'].map((item) => price({ item })))")
        print("JavaScript:", javascript.run("prices[0] + prices[1]").value)

    # The rest needs a daemon that has a Docker engine.
    with sandbox.context(language="python") as python:
        python.run("total = await price(item='cake', count=3)")
        print("Python:", python.run("print('the total is', total)").logs)

    with sandbox.workspace(language="shell") as workspace:
        workspace.write("orders/today.txt", b"tea\ncake\n")
        workspace.exec(language="shell", code="sort orders/today.txt > sorted.txt")
        print("workspace:", b"".join(workspace.read("sorted.txt")))
        try:
            b"".join(workspace.read("missing.txt"))
        except HardwallError as error:
            print("a refusal:", error.status, error.code)
