// Runs the Khronos validator on glTF files, and fails on an error or a warning. The first argument is the folder
// that the package is installed in.
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const [packages, ...files] = process.argv.slice(2);
const validator = createRequire(join(packages, "/"))("gltf-validator");
for (const file of files) {
    const externalResourceFunction = (uri) => readFile(join(dirname(file), decodeURIComponent(uri)));
    const { issues } = await validator.validateBytes(await readFile(file), { externalResourceFunction, maxIssues: 0 });
    console.log(`${file}: ${issues.numErrors} errors, ${issues.numWarnings} warnings`);
    for (const issue of issues.messages.filter((issue) => issue.severity <= 1).slice(0, 10)) {
        console.error(`  ${issue.pointer}: ${issue.message}`);
        process.exitCode = 1;
    }
}
