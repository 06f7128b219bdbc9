/** MCP hosts and model APIs refuse a reply with many more images, or image bytes, than this. */
const MAX_IMAGES = 8;
const MAX_IMAGE_BYTES = 3 * 1024 * 1024;
const MAX_SIDE_PIXELS = 8000;

/**
 * Images are recognised by their first bytes, because one mislabelled image makes a model API refuse the conversation.
 */
const SIGNATURES = {
  'image/png': /^89504e470d0a1a0a/,
  'image/jpeg': /^ffd8ff/,
  'image/gif': /^474946383[79]61/,
  'image/webp': /^52494646.{8}57454250/,
};

export interface ModelImage {
  mimeType: string;
  /** In base64. */
  data: string;
}

/** The images of one reply to a model. */
export class ReplyImages {
  readonly list: ModelImage[] = [];
  #room = MAX_IMAGE_BYTES;

  /** Adds an image if it fits, and gives the words that stand for it in the text. Gives nothing if it is no image. */
  add(content: Uint8Array): string | undefined {
    const bytes = Buffer.from(content.buffer, content.byteOffset, content.byteLength);
    const [mimeType] = Object.entries(SIGNATURES).find(([, start]) => start.test(bytes.toString('hex', 0, 12))) ?? [];
    if (!mimeType) return undefined;
    const sides = mimeType === 'image/png' && bytes.length >= 24 ? [16, 20].map((at) => bytes.readUInt32BE(at)) : [];
    if (sides.some((side) => side > MAX_SIDE_PIXELS)) return `not shown, as a side is over ${MAX_SIDE_PIXELS} pixels.`;
    if (this.list.length >= MAX_IMAGES || bytes.length > this.#room)
      return `not shown, as a reply holds ${MAX_IMAGES} images and ${MAX_IMAGE_BYTES} bytes of them.`;
    this.#room -= bytes.length;
    return `image ${this.list.push({ mimeType, data: bytes.toString('base64') })} below.`;
  }
}
