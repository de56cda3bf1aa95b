import { join } from "node:path";
import { chromium } from "playwright-core";
import { createServer } from "vite";

/**
 * Serves this package on localhost, and opens a blank page in headless Chromium. CHROMIUM names its program.
 * @param {number} width
 * @param {number} height
 */
export async function openBrowser(width, height) {
  // Closes what has opened if a later step fails, so that the process can end.
  await using opened = new AsyncDisposableStack();
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ["--enable-unsafe-swiftshader"],
  });
  opened.use(browser);
  const server = await createServer({
    root: join(import.meta.dirname, ".."),
    configFile: join(import.meta.dirname, "../demo/vite.config.js"),
    logLevel: "error",
  });
  opened.defer(() => server.close());
  const origin = (await server.listen()).resolvedUrls?.local[0];
  const page = await browser.newPage({ viewport: { width, height } });
  // Shaders compile and run in software.
  page.setDefaultTimeout(300_000);
  return Object.assign(opened.move(), { page, origin });
}
