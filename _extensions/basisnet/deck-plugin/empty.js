// Quarto requires a script for each plug-in, but would serve every version of it at one address.
// So this one is empty, and filters/after.lua adds the real plug-in, runtime/deck.js.
