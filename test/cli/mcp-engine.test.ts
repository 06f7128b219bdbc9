import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { expect } from 'vitest';
import { folderWith, startCli } from '../support/cli.js';
import { useCommands } from '../support/commands.js';
import { engineProxy } from '../support/engine-proxy.js';
import { containerTest } from '../support/engine.js';

const commands = useCommands();

containerTest.concurrent.for([undefined, '2026-07-28'])(
  'run_command appears when the engine does, and a first pull is reported as progress: protocol %s',
  async (pin) => {
    using folder = folderWith({});
    const socket = join(folder.path, 'docker.sock');
    const { child, done } = startCli(['mcp', '--image', `shell=${commands.image}`], {
      env: { DOCKER_HOST: `unix://${socket}` },
    });
    const changed = Promise.withResolvers();
    const client = new Client(
      { name: 'test', version: '1.0.0' },
      {
        ...(pin && { versionNegotiation: { mode: { pin } } }),
        listChanged: { tools: { onChanged: (_error, tools) => changed.resolve(tools.map(({ name }) => name)) } },
      },
    );
    await client.connect(new StdioServerTransport(child.stdout, child.stdin));
    expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(['run_code', 'search_tools']);

    // The proxy plays the pull, since the engine would contact Docker Hub. It stalls until the client has heard of it.
    const heard = Promise.withResolvers<void>();
    using _engine = await engineProxy(socket, async (head, reply) => {
      if (/^GET \S+\/images\/ruby/.test(head)) return Boolean(reply.end('HTTP/1.1 404 Not Found\r\n\r\n'));
      if (!head.includes('fromImage=')) return false;
      const layer = { status: 'Downloading', id: 'abc', progressDetail: { current: 1.5e6, total: 4e7 } };
      reply.write(`HTTP/1.1 200 OK\r\n\r\n${JSON.stringify(layer)}\n`);
      await heard.promise;
      return Boolean(reply.end('{"error":"the disk is full"}\n'));
    });
    expect(await changed.promise).toEqual(['run_code', 'search_tools', 'run_command', 'run_python']);

    const reports = [];
    const onprogress = (report) => {
      reports.push(report);
      if (report.message.includes('Downloading')) heard.resolve();
    };
    const run = (input) => client.callTool({ name: 'run_command', arguments: input }, { onprogress });
    expect((await run({ language: 'ruby', code: '' })).content[0].text).toContain('IMAGE_MISSING');
    expect(reports.map(({ progress }) => progress)).toEqual(reports.map((_, index) => index + 1));
    expect(reports.at(-1).message).toMatch(/^pulling ruby:\S+… Downloading abc: 1.5 of 40.0 MB$/);
    expect((await run({ code: 'echo up' })).content[0].text).toContain('up');

    child.stdin.end();
    const { code, stderr } = await done;
    expect(code).toBe(0);
    expect(stderr.match(/containers are [\w ]+/g)).toEqual([
      'containers are unavailable',
      'containers are now available',
    ]);
  },
);
