// `quarto run` runs a script in Deno.
declare var Deno: any;
