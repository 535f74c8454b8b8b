// Headless Chromium, as found on PATH or named by $CHROMIUM.
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";

// The npm packages are installed under tools/, where a plain import would not look.
const { chromium } = createRequire(new URL("../../tools/", import.meta.url))("playwright-core");

/** Calls `use` with a new page, and prints its result and the page's problems as JSON. */
export async function withPage(use) {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
  const browser = await chromium.launch({
    executablePath,
    args: ["--disable-quic", "--enable-unsafe-swiftshader"],
  });
  try {
    const page = await browser.newPage();
    const problems = [];
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("requestfailed", (request) => problems.push(request.url()));
    page.on("dialog", (dialog) => {
      problems.push(`dialog: ${dialog.message()}`);
      dialog.dismiss();
    });
    console.log(JSON.stringify({ ...(await use(page)), problems }));
  } finally {
    await browser.close();
  }
}
