// A link as a QR code, for a phone's camera.

import { correction, generate } from "../vendor/lean-qr.js";
import { h, useMemo } from "./preact.js";

/** The standard asks for this many light modules around the code. */
const QUIET_ZONE = 4;

/** It is dark on light in either theme, as some readers take nothing else. @param {{address: string, label: string}} props */
export function QrCode({ address, label }) {
  const { size, path } = useMemo(() => {
    const code = generate(new URL(address, location.href).href, { minCorrectionLevel: correction.M });
    const lines = [...Array(code.size).keys()];
    const modules = lines.flatMap((y) =>
      lines.filter((x) => code.get(x, y)).map((x) => `M${x} ${y}h1v1h-1z`),
    );
    return { size: code.size + 2 * QUIET_ZONE, path: modules.join("") };
  }, [address]);
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`;
  return h("svg", { class: "qr-code", viewBox, role: "img", "aria-label": label }, h("path", { d: path }));
}
