import { expect, test } from 'vitest';
import { dockerfile, planImage } from '../../src/commands/dockerfile.js';

test('one official image is used as it is; several languages are installed on Debian', () => {
  expect(planImage({ languages: ['Python', 'sh'], pip: ['numpy'] })).toMatchObject({
    base: 'python:3.13-slim',
    apt: [],
    node: false,
  });
  expect(planImage({ languages: ['c', 'c++'], apt: ['cmake'] })).toMatchObject({ base: 'gcc:14', apt: ['cmake'] });
  expect(planImage({ languages: ['ts', 'python'], pip: ['numpy'] })).toMatchObject({
    base: 'debian:trixie-slim',
    apt: ['libstdc++6', 'python3', 'python3-pip'],
    node: true,
  });
  expect(planImage({ languages: ['go'], bootstrap: true })).toMatchObject({ base: undefined, apt: ['golang-go'] });
});

test("Lua is built on Debian, and only a plain build becomes the preset's image", () => {
  const alias = 'hardwall-lua:latest';
  expect(planImage({ languages: ['lua'] })).toMatchObject({ base: 'debian:trixie-slim', apt: ['lua5.4'], alias });
  expect(planImage({ languages: ['lua'], bootstrap: true })).toMatchObject({ base: undefined, alias });
  for (const other of [{ apt: ['git'] }, { base: 'ubuntu' }, { languages: ['lua', 'c'] }, { languages: ['c'] }]) {
    expect(planImage({ languages: ['lua'], ...other }).alias).toBeUndefined();
  }
});

test.for([
  ['python', 'compileall'],
  ['go', 'go install std'],
])("%s's library is compiled in the image, whose root will be read-only", ([language, step]) => {
  expect(dockerfile('base', planImage({ languages: [language] }), [])).toContain(step);
});

test("a caller's words stay single arguments", () => {
  const requirement = 'pandas>=2; python_version > "3.9" $(id)';
  const last = dockerfile('base', planImage({ languages: ['python'], pip: [requirement] }), [])
    .trim()
    .split('\n')
    .at(-1);
  expect(JSON.parse(last.slice('RUN '.length)).at(-1)).toBe(requirement);
});

test.for([
  { languages: [] },
  { languages: ['go'], pip: ['numpy'] },
  { languages: ['python'], pip: ['--index-url=x'] },
  { languages: ['python'], pip: ['a\nRUN id'] },
  { languages: ['python'], apt: ['-oAPT::X=1'] },
  { languages: ['python'], apt: ['git; id'] },
  { languages: ['python'], base: 'a\nRUN id' },
  { languages: ['python'], base: 'debian', bootstrap: true },
])('a bad request is refused: %j', (request) => {
  expect(() => planImage(request)).toThrow(/^INVALID_OPTIONS/);
});
