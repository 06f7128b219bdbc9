"""Runs the cells on stdin, a JSON list, in a real ipykernel, and prints what each one gave."""

import json
import sys

from jupyter_client.manager import start_new_kernel

manager, client = start_new_kernel()
results = []
for code in json.load(sys.stdin):
    result = {"stdout": "", "stderr": "", "displays": [], "error": None}

    def take(message, result=result):
        kind, content = message["msg_type"], message["content"]
        if kind == "stream":
            result[content["name"]] += content["text"]
        elif kind in ("display_data", "execute_result"):
            result["displays"].append(content["data"])
        elif kind == "error":
            result["error"] = {"name": content["ename"], "message": content["evalue"]}

    client.execute_interactive(code, output_hook=take, allow_stdin=False, stop_on_error=False, timeout=300)
    results.append(result)
manager.shutdown_kernel(now=True)
json.dump(results, sys.stdout)
