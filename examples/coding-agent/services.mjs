// Stands in for a Git host and a package index, so that the example needs no network. Leave `fetch` out of `network`,
// and the same requests go to the real origins.

const MAKE = `
cd project && git init -q -b main && git add . && git -c user.name=example -c user.email=example@example.com commit -qm first
git clone -q --bare . ../public/shop.git && git -C ../public/shop.git update-server-info
cd ../wheel && python3 -m zipfile -c ../public/money-1.0-py3-none-any.whl *`;

const SOURCES = {
  'project/requirements.txt': 'money\n',
  'project/shop.py': `from money import dollars

def total(prices, discount):
    return dollars(sum(prices) - discount)
`,
  'project/test_shop.py': `import unittest
from shop import total

class Total(unittest.TestCase):
    def test_discount_is_a_percentage(self):
        self.assertEqual(total([1000, 500], 10), "$13.50")
`,
  'wheel/money.py': 'def dollars(cents): return f"${cents / 100:.2f}"\n',
  'wheel/money-1.0.dist-info/METADATA': 'Metadata-Version: 2.1\nName: money\nVersion: 1.0\n',
  'wheel/money-1.0.dist-info/WHEEL': 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n',
  'wheel/money-1.0.dist-info/RECORD': '',
};

/** Gives a function for `network.fetch`. The repository needs `token`, and the index does not. */
export async function services(sandbox, token) {
  const made = await sandbox.exec({ language: 'shell', code: MAKE, files: SOURCES, outputs: ['public/**'] });
  if (made.status !== 'ok') throw new Error(`${made.error.message}\n${made.stderr}`);

  return (request) => {
    const { hostname, pathname } = new URL(request.url);
    if (hostname === 'git.example.com' && request.headers.get('authorization') !== `Basic ${btoa(`agent:${token}`)}`)
      return new Response('', { status: 401, headers: { 'www-authenticate': 'Basic realm="git"' } });
    if (pathname === '/simple/money/') {
      const page = '<a href="/money-1.0-py3-none-any.whl">money-1.0-py3-none-any.whl</a>';
      return new Response(page, { headers: { 'content-type': 'text/html' } });
    }
    const file = made.files[`public${pathname}`];
    return new Response(file, { status: file ? 200 : 404 });
  };
}
