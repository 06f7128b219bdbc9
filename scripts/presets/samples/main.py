import asyncio
import multiprocessing
import pathlib
import subprocess
import threading


async def over_loopback(text):
    async def serve(_, writer):
        writer.write(text.encode())
        writer.close()

    server = await asyncio.start_server(serve, "127.0.0.1", 0)
    reader, _ = await asyncio.open_connection(*server.sockets[0].getsockname())
    return (await reader.read()).decode()


if __name__ == "__main__":
    thread = threading.Thread(target=pathlib.Path("note.txt").write_text, args=("HELLO " + input(),))
    thread.start()
    thread.join()
    with multiprocessing.Pool(2) as pool:
        text = pool.apply(str.lower, (subprocess.check_output(["cat", "note.txt"], text=True),))
    print(asyncio.run(over_loopback(text)))
