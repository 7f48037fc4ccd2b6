// Puppeteer cannot give Firefox a virtual authenticator, so there this script is one, with Ed25519.

export async function softPasskeys() {
  const keys = await crypto.subtle.generateKey("Ed25519", true, ["sign"]);
  const spki = await crypto.subtle.exportKey("spki", keys.publicKey);
  const bytes = (text) => new TextEncoder().encode(text);
  const hash = async (data) => new Uint8Array(await crypto.subtle.digest("SHA-256", data));
  const PRESENT_AND_VERIFIED = 0x05;

  navigator.credentials.create = async () => ({
    rawId: new ArrayBuffer(16),
    response: { getPublicKey: () => spki },
  });
  navigator.credentials.get = async ({ publicKey }) => {
    const challenge = publicKey.challenge.toBase64({ alphabet: "base64url", omitPadding: true });
    const { origin, hostname } = location;
    const clientDataJSON = bytes(JSON.stringify({ type: "webauthn.get", challenge, origin }));
    const site = await hash(bytes(hostname));
    const authenticatorData = Uint8Array.of(...site, PRESENT_AND_VERIFIED, 0, 0, 0, 0);
    const signed = Uint8Array.of(...authenticatorData, ...(await hash(clientDataJSON)));
    const signature = await crypto.subtle.sign("Ed25519", keys.privateKey, signed);
    return { response: { authenticatorData, clientDataJSON, signature } };
  };
}
