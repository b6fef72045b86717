// Stands in for $BROWSER with a user who agrees to everything: it follows the redirects, and that is all.
await fetch(process.argv[2]);
