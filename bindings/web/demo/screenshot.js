// Usage: node demo/screenshot.js FILE.jpg

import { openBrowser } from "../test/browser.js";

await using browser = await openBrowser(1000, 480);
const { page, origin } = browser;
await page.goto(`${origin}demo/`);
await page.getByText(/\d+ creases/).waitFor();
await page.screenshot({ path: process.argv[2], quality: 90 });
