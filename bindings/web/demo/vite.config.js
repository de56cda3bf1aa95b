// Pre-bundling would separate three's Draco decoder from the files that it fetches.
export default { optimizeDeps: { noDiscovery: true } };
