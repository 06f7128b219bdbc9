// Programs that use popular packages. Each is an ES module, in which `show` prints values as JSON.

/** @type {[packages: string[], code: string][]} */
export const programs = [
  [
    ['lodash'],
    `import _ from 'lodash'; import chunk from 'lodash/chunk.js'; import fp from 'lodash/fp.js';
    show(_.groupBy([6.1, 4.2, 6.3], Math.floor), chunk([1, 2, 3], 2), fp.map((n) => n * 2)([1]), _.template('<%= a %>')({ a: 1 }),
      require('lodash') === _, require('lodash/get')({ a: [1] }, 'a[0]'), _.cloneDeep(new Map([[1, 2]])).size, _.isBuffer(Buffer.alloc(1)))`,
  ],
  [
    ['lodash-es'],
    `import { sortBy } from 'lodash-es'; import sum from 'lodash-es/sum.js'; show(sortBy([3, 1]), sum([1, 2]))`,
  ],
  [
    ['date-fns'],
    `import { addDays, format } from 'date-fns'; import { de } from 'date-fns/locale'; import { parseISO } from 'date-fns/parseISO';
    show(format(addDays(parseISO('2030-01-31T12:00'), 1), 'PPPP', { locale: de }), require('date-fns').getDaysInMonth(new Date(2028, 1)),
      (await import('date-fns/locale/' + 'fr')).fr.code)`,
  ],
  [
    ['dayjs'],
    `import dayjs from 'dayjs'; import utc from 'dayjs/plugin/utc.js'; import 'dayjs/locale/es.js'; dayjs.extend(utc);
    show(dayjs.utc('2030-03-01').subtract(1, 'day').locale('es').format('dddd D MMMM'))`,
  ],
  [
    ['luxon'],
    `import { DateTime } from 'luxon'; show(DateTime.fromISO('2030-06-01T12:00Z').setZone('Asia/Tokyo').toISO())`,
  ],
  [
    ['moment', 'moment-timezone'],
    `import moment from 'moment'; import 'moment-timezone'; require('moment/locale/fr');
    show(moment.tz('2030-06-01T12:00Z', 'Europe/Paris').locale('fr').format('LLLL'))`,
  ],
  [
    ['zod'],
    `import { z } from 'zod'; import * as v4 from 'zod/v4'; const bad = z.object({ a: z.email() }).safeParse({ a: 'x' });
    show(bad.error.issues[0].message, bad.error instanceof v4.ZodError, require('zod').string().parse('s'), z.toJSONSchema(z.int()))`,
  ],
  [
    ['ajv'],
    `import Ajv from 'ajv'; const valid = new Ajv().compile({ type: 'array', items: { type: 'number' } }); show(valid([1, 'a']), valid.errors)`,
  ],
  [
    ['papaparse'],
    `import Papa from 'papaparse'; show(Papa.parse('a,b\\r\\n1,"x,y"', { header: true, dynamicTyping: true }).data, Papa.unparse([{ a: 'q"' }]))`,
  ],
  [
    ['csv-parse', 'csv-stringify'],
    `import { parse } from 'csv-parse/sync'; import { stringify } from 'csv-stringify/sync'; import * as streaming from 'csv-parse';
    import { Readable } from 'node:stream';
    show(stringify(parse('a,b\\n1,é', { columns: true }), { header: true }), await Readable.from(['1,2\\n3', ',4']).pipe(streaming.parse()).toArray())`,
  ],
  [
    ['fast-xml-parser'],
    `import { XMLParser, XMLBuilder } from 'fast-xml-parser';
    show(new XMLParser({ ignoreAttributes: false }).parse('<a k="1"><b>2</b><b>&amp;</b></a>'), new XMLBuilder().build({ a: { b: 1 } }))`,
  ],
  [
    ['xml2js'],
    `import xml2js, { parseStringPromise } from 'xml2js'; show(await parseStringPromise('<a><b x="1">t</b></a>'), new xml2js.Builder().buildObject({ a: 1 }))`,
  ],
  [
    ['cheerio'],
    `import * as cheerio from 'cheerio'; const $ = cheerio.load('<ul><li>a &amp; b<li class=x>c</ul>'); show($('li').map((i, li) => $(li).text()).get(), $.html('.x'))`,
  ],
  [
    ['node-html-parser'],
    `import { parse } from 'node-html-parser'; show(parse('<p><a href="/x">l&eacute;</a></p>').querySelector('a').text)`,
  ],
  [['marked'], `import { marked } from 'marked'; show(marked.parse('# T\\n\\n| a |\\n|---|\\n| *b* |'))`],
  [
    ['jszip'],
    `import JSZip from 'jszip'; const bytes = await new JSZip().file('a/b.txt', 'té'.repeat(99), { date: new Date(0) }).generateAsync({ type: 'nodebuffer', compression: 'DEFLATE' });
    show(bytes.length, await (await JSZip.loadAsync(bytes)).file('a/b.txt').async('string'))`,
  ],
  [
    ['fflate'],
    `import { zipSync, unzipSync, strToU8, strFromU8 } from 'fflate'; show(strFromU8(unzipSync(zipSync({ a: strToU8('té') })).a))`,
  ],
  [
    ['xlsx'],
    `import * as XLSX from 'xlsx'; const book = XLSX.utils.book_new(); XLSX.utils.book_append_sheet(book, XLSX.utils.json_to_sheet([{ a: 1, b: 'é' }]), 'S');
    require('xlsx').writeFile(book, 'book.xlsx'); show(XLSX.utils.sheet_to_json(XLSX.default.readFile('book.xlsx').Sheets.S))`,
  ],
  [
    ['exceljs'],
    `import ExcelJS from 'exceljs'; const book = new ExcelJS.Workbook(); book.addWorksheet('S').addRow([1, 'é']);
    await book.xlsx.writeFile('rows.xlsx'); show((await new ExcelJS.Workbook().xlsx.readFile('rows.xlsx')).getWorksheet('S').getRow(1).values)`,
  ],
  [
    ['js-yaml', 'yaml'],
    `import { load } from 'js-yaml'; import YAML from 'yaml'; show(load('a: [1, {b: yes}]'), YAML.stringify({ a: [1] }))`,
  ],
  [['uuid'], `import { v4, v5, validate } from 'uuid'; show(validate(v4()), v5('example.test', v5.DNS))`],
  [
    ['decimal.js'],
    `import Decimal from 'decimal.js'; show(new Decimal(0.1).plus(0.2).toString(), new (require('decimal.js'))(2).sqrt().toFixed(15))`,
  ],
  [
    ['simple-statistics'],
    `import * as ss from 'simple-statistics'; show(ss.linearRegression([[0, 1], [2, 5]]), ss.quantile([1, 2, 3, 4], 0.5))`,
  ],
  [
    ['semver'],
    `import semver from 'semver'; import gt from 'semver/functions/gt.js'; show(semver.satisfies('1.2.3', '^1'), gt('2.0.0', '1.0.0'), require('semver/package.json').name)`,
  ],
];
