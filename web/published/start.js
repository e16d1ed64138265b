// Unpacks the styles, the scripts and the module that `../src/publication/player.rs` writes, and runs them.
// It is no module itself, since it has to give the modules their names first.

void (async () => {
  class Damage extends Error {}

  /** @param {string} id That of an element with a gzip stream in base 91. */
  function unpacked(id) {
    const element = document.getElementById(id);
    const digits = new TextEncoder().encode(element?.textContent.replace(/\s/g, "").replaceAll("~", "<"));
    const bytes = new Uint8Array(Number(element?.dataset.size));
    for (let at = 0, next = 0, bits = 0, count = 0; at < bytes.length; bits >>= 8, count -= 8) {
      if (count < 8) {
        bits |= ((digits[next++] ?? 0) - 35 + 91 * ((digits[next++] ?? 0) - 35)) << count;
        count += 13;
      }
      bytes[at++] = bits;
    }
    const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"));
    return new Response(stream).arrayBuffer().catch(() => Promise.reject(new Damage()));
  }

  /** @param {Record<string, string>} scripts Their sources, by the names that they import each other by. */
  function declare(scripts) {
    const address = (/** @type {string} */ source) => `data:text/javascript;charset=utf-8,${encodeURIComponent(source)}`;
    const imports = Object.fromEntries(Object.entries(scripts).map(([name, source]) => [name, address(source)]));
    const map = JSON.stringify({ imports });
    // The page takes no other string as a script.
    const policy = Reflect.get(window, "trustedTypes")?.createPolicy("imports", { createScript: () => map });
    document.head.append(Object.assign(document.createElement("script"), { type: "importmap", text: policy?.createScript("") ?? map }));
  }

  // This script comes before what it needs, so that it can tell if that never comes.
  await new Promise((resolve) => {
    const observer = new MutationObserver(() => document.getElementById("arrived") && resolve(observer.disconnect()));
    observer.observe(document.body, { childList: true });
    document.addEventListener("DOMContentLoaded", resolve);
  });
  try {
    if (!document.getElementById("arrived")) throw new Damage();
    const { styles, scripts } = JSON.parse(new TextDecoder().decode(await unpacked("page")));
    declare(scripts);
    const load = (/** @type {string} */ name) => import(`koine/${name}`);
    const [player, module] = await Promise.all([load("player.js"), unpacked("module")]);
    player.initSync({ module });
    document.getElementById("styles")?.replaceChildren(styles);
    await load("main.js");
  } catch (error) {
    const texts = JSON.parse(document.documentElement.dataset.texts ?? "");
    document.getElementById("styles")?.remove();
    document.body.replaceChildren(texts[error instanceof Damage ? "page-damaged" : "page-cannot-run"].replace("{cause}", String(error)));
  }
})();
