import { createHash, generateKeyPairSync, type KeyObject, randomBytes, sign, X509Certificate } from 'node:crypto';
import { isIP } from 'node:net';
import { AsnConvert, OctetString } from '@peculiar/asn1-schema';
import * as x509 from '@peculiar/asn1-x509';

const HOUR_MS = 3_600_000;
/** A remote engine's clock may be behind ours. */
const BACKDATE_MS = HOUR_MS;
const VALID_MS = 7 * 24 * HOUR_MS;
const COMMON_NAME = '2.5.4.3';
const ECDSA_WITH_SHA256 = new x509.AlgorithmIdentifier({ algorithm: '1.2.840.10045.4.3.2' });

const newKeys = (): { publicKey: KeyObject; privateKey: KeyObject } =>
  generateKeyPairSync('ec', { namedCurve: 'prime256v1' });
const spki = (key: KeyObject): Buffer => key.export({ type: 'spki', format: 'der' });
const keyId = (key: KeyObject): Buffer => createHash('sha256').update(spki(key)).digest().subarray(0, 20);
const bufferOf = (bytes: Iterable<number>): ArrayBuffer => Uint8Array.from(bytes).buffer;

function named(name: string): x509.Name {
  const value = new x509.AttributeValue({ utf8String: name });
  return new x509.Name([
    new x509.RelativeDistinguishedName([new x509.AttributeTypeAndValue({ type: COMMON_NAME, value })]),
  ]);
}

function extension(extnID: string, value: object, critical = false): x509.Extension {
  return new x509.Extension({ extnID, critical, extnValue: new OctetString(AsnConvert.serialize(value)) });
}

/**
 * A certificate authority for one network. Its keys exist only in this process's memory. The extensions are those that
 * Python's strict verification requires.
 */
export class Authority {
  readonly #keys = newKeys();
  readonly #serverKeys = newKeys();
  readonly #name = `Hardwall ${randomBytes(8).toString('hex')}`;

  /** Each is newly dated but has the same key and name, so a workspace can outlast any one of them. */
  certificate(): string {
    return this.#sign(this.#name, this.#keys.publicKey, [
      extension(x509.id_ce_basicConstraints, new x509.BasicConstraints({ cA: true, pathLenConstraint: 0 }), true),
      extension(x509.id_ce_keyUsage, new x509.KeyUsage(x509.KeyUsageFlags.keyCertSign), true),
    ]);
  }

  /** Gives what a TLS server needs to answer for a host, which is a name or an address with no brackets. */
  issue(host: string): { key: string; cert: string } {
    const name = new x509.GeneralName(isIP(host) ? { iPAddress: host } : { dNSName: host });
    const cert = this.#sign('Hardwall proxy', this.#serverKeys.publicKey, [
      extension(x509.id_ce_subjectAltName, new x509.SubjectAlternativeName([name])),
      extension(x509.id_ce_keyUsage, new x509.KeyUsage(x509.KeyUsageFlags.digitalSignature), true),
      extension(x509.id_ce_extKeyUsage, new x509.ExtendedKeyUsage([x509.id_kp_serverAuth])),
    ]);
    return { cert, key: this.#serverKeys.privateKey.export({ type: 'pkcs8', format: 'pem' }) as string };
  }

  #sign(subject: string, key: KeyObject, extensions: x509.Extension[]): string {
    const now = Date.now();
    const keyIdentifier = new x509.KeyIdentifier(keyId(this.#keys.publicKey));
    const tbsCertificate = new x509.TBSCertificate({
      version: x509.Version.v3,
      // The first byte keeps the number positive, and its encoding minimal.
      serialNumber: bufferOf([1, ...randomBytes(15)]),
      signature: ECDSA_WITH_SHA256,
      issuer: named(this.#name),
      subject: named(subject),
      validity: new x509.Validity({ notBefore: new Date(now - BACKDATE_MS), notAfter: new Date(now + VALID_MS) }),
      subjectPublicKeyInfo: AsnConvert.parse(spki(key), x509.SubjectPublicKeyInfo),
      extensions: new x509.Extensions([
        ...extensions,
        extension(x509.id_ce_subjectKeyIdentifier, new x509.SubjectKeyIdentifier(keyId(key))),
        extension(x509.id_ce_authorityKeyIdentifier, new x509.AuthorityKeyIdentifier({ keyIdentifier })),
      ]),
    });
    const signature = sign('sha256', Buffer.from(AsnConvert.serialize(tbsCertificate)), this.#keys.privateKey);
    const signed = { tbsCertificate, signatureAlgorithm: ECDSA_WITH_SHA256, signatureValue: bufferOf(signature) };
    return new X509Certificate(Buffer.from(AsnConvert.serialize(new x509.Certificate(signed)))).toString();
  }
}
