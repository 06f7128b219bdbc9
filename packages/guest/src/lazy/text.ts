import { normalizeEncoding, TextDecoder as CommonDecoder, TextEncoder } from '@exodus/bytes/encoding-lite.js';
import type { Library } from '../library.js';
import { brand, defineHidden } from '../stdlib/classes.js';
import { host } from '../stdlib/scope.js';

type Options = { fatal?: boolean; ignoreBOM?: boolean };

const LARGE_TABLES = ['big5', 'euc-jp', 'euc-kr', 'gb18030', 'gbk', 'iso-2022-jp', 'shift_jis'];

class TextDecoder extends CommonDecoder {
  constructor(label = 'utf-8', options: Options = {}) {
    super(label, options);
    if (!LARGE_TABLES.includes(normalizeEncoding(label) ?? '')) return;
    const full = new (host.load<{ TextDecoder: typeof CommonDecoder }>('legacy-text').TextDecoder)(label, options);
    defineHidden(this, 'decode', full.decode.bind(full));
  }
}
brand(TextDecoder, 'TextDecoder', ['encoding', 'fatal', 'ignoreBOM']);

export default (() => ({ TextEncoder, TextDecoder })) satisfies Library<object>;
