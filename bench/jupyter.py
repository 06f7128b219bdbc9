"""Times ipykernel through jupyter_client. Each line of input asks for one sample, and each line of output is one."""

import sys
import time

from jupyter_client.manager import start_new_kernel


def add(client):
    messages = []
    client.execute_interactive("1 + 1", output_hook=messages.append)
    assert [m["content"]["data"]["text/plain"] for m in messages if m["msg_type"] == "execute_result"] == ["2"]


_, kept = start_new_kernel()
for line in sys.stdin:
    start = time.perf_counter()
    if line.strip() == "cell":
        add(kept)
        elapsed = time.perf_counter() - start
    else:
        manager, client = start_new_kernel()
        elapsed = time.perf_counter() - start
        add(client)
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    print(elapsed * 1000, flush=True)
