import { TextDecoder as CommonDecoder, TextEncoder } from '@exodus/bytes/encoding-lite.js';
import type { Library } from '../library.js';
import { viewBytes } from '../stdlib/bytes.js';
import { brand } from '../stdlib/classes.js';
import { host } from '../stdlib/scope.js';
import { textInPieces } from '../stdlib/text/pieces.js';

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
    // What is left has one byte for each character, so it can be cut anywhere.
    const bytes = this.encoding.startsWith('utf-') ? undefined : viewBytes(args[0]);
    return bytes ? textInPieces(bytes, (piece) => super.decode(piece)) : super.decode(...args);
  }
}
brand(TextDecoder, 'TextDecoder', ['encoding', 'fatal', 'ignoreBOM']);

export default (() => ({ TextEncoder, TextDecoder })) satisfies Library<object>;
