// Written so that any browser can run it: one that lacks what the app needs is told so, and the app does not start.
// biome-ignore-all lint: newer syntax would stop the browsers that this is for.
(function () {
  // A WebAssembly module whose one function uses a SIMD instruction.
  var simd = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11];
  var works =
    window.OffscreenCanvas && window.WebAssembly && [].toSpliced && WebAssembly.validate(new Uint8Array(simd));
  if (!works) document.documentElement.className = "too-old";
})();
