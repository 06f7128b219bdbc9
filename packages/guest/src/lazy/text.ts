import { TextDecoder as CommonDecoder, TextEncoder } from '@exodus/bytes/encoding-lite.js';
import type { Library } from '../library.js';
import { viewBytes } from '../stdlib/bytes.js';
import { tagClass } from '../stdlib/classes.js';
import { host } from '../stdlib/scope.js';
import { toTextInChunks } from '../stdlib/text/chunks.js';

type Decoder = InstanceType<typeof CommonDecoder>;
type Options = { fatal?: boolean; ignoreBOM?: boolean };

const LARGE_TABLES = ['big5', 'euc-jp', 'euc-kr', 'gb18030', 'gbk', 'iso-2022-jp', 'shift_jis'];

class TextDecoder extends CommonDecoder {
  readonly #withTables: Decoder | undefined;

  constructor(label = 'utf-8', options: Options = {}) {
    super(label, options);
    if (!LARGE_TABLES.includes(this.encoding)) return;
    this.#withTables = new (host.load<{ TextDecoder: typeof CommonDecoder }>('legacy-text').TextDecoder)(
      label,
      options,
    );
  }

  override decode(...args: Parameters<Decoder['decode']>): string {
    if (this.#withTables) return this.#withTables.decode(...args);
    // The remaining encodings have one byte for each character, so their input can be split at any point.
    const bytes = this.encoding.startsWith('utf-') ? undefined : viewBytes(args[0]);
    return bytes ? toTextInChunks(bytes, (chunk) => super.decode(chunk)) : super.decode(...args);
  }
}
tagClass(TextDecoder, 'TextDecoder', ['encoding', 'fatal', 'ignoreBOM']);

export default (() => ({ TextEncoder, TextDecoder })) satisfies Library<object>;
