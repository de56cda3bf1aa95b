import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { createServer } from "vite";

/**
 * Serves this package on localhost, and opens a blank page in headless Chromium. CHROMIUM names its program.
 * @param {number} width
 * @param {number} height
 */
export async function openBrowser(width, height) {
  const path = (/** @type {string} */ relative) => fileURLToPath(new URL(relative, import.meta.url));
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ["--enable-unsafe-swiftshader"],
  });
  const server = await createServer({
    root: path(".."),
    configFile: path("../demo/vite.config.js"),
    logLevel: "error",
  });
  const origin = (await server.listen()).resolvedUrls?.local[0];
  const page = await browser.newPage({ viewport: { width, height } });
  // Shaders compile and run in software.
  page.setDefaultTimeout(300_000);
  return { page, origin, close: () => Promise.all([browser.close(), server.close()]) };
}
