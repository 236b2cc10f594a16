/** The desktop app, for the system and processor that this runs on: the addon is compiled only for those. */
import lock from '../package-lock.json' with { type: 'json' };

/** @type {Record<string, { dependencies?: object }>} */
const packages = lock.packages;

/** These packages and all that they depend on. @param {string[]} names */
function withDependencies(names) {
  const all = new Set(names);
  for (const name of all)
    for (const next of Object.keys(packages[`node_modules/${name}`]?.dependencies ?? {})) all.add(next);
  return all;
}

// The npm package needs node-gyp to compile the addon. The app has it compiled.
const loaded = withDependencies(Object.keys(packages[''].dependencies ?? {}).filter((name) => name !== 'node-gyp'));
const compilers = [...withDependencies(['node-gyp'])].filter((name) => !loaded.has(name));

/** resvg opens its fonts itself, and cannot see into the archive. Node finds the package just as well beside it. */
const INTER = 'node_modules/@expo-google-fonts/inter';

/** @type {import('electron-builder').Configuration} */
export default {
  appId: 'org.highwater.app',
  // biome-ignore lint/suspicious/noTemplateCurlyInString: electron-builder fills these in.
  artifactName: '${name}-${version}-${os}-${arch}.${ext}',
  publish: null,
  directories: { buildResources: 'packaging', output: 'dist' },
  icon: 'packaging/icon.svg',
  files: [
    'out',
    '!out/{cli.js,stamp}',
    'core/**/*.bin',
    'native/build/Release/*.node',
    `!**/node_modules/{${compilers},node-addon-api}/**`,
    '!**/*.map',
    '!node_modules/better-sqlite3/{deps,src}/**',
    `!node_modules/better-sqlite3/prebuilds/!(${process.platform}-${process.arch}.node)`,
    '!node_modules/h5wasm/{src,dist/esm,dist/iife}/**',
    '!node_modules/geotiff/dist-browser/**',
    `!${INTER}/**`,
    '!node_modules/@fontsource/*/{*.css,scss/**,files/!(*-400-normal.woff)}',
    '!node_modules/world-atlas/!(land-10m.json|package.json|LICENSE)',
  ],
  // The system can load a library only from a real file. Scripts stay where their integrity is checked.
  asar: { smartUnpack: false },
  asarUnpack: '**/*.node',
  // Every native module uses Node-API, so one build serves Node and Electron.
  npmRebuild: false,
  extraResources: [
    { from: INTER, to: INTER, filter: ['*/Inter_{400Regular,600SemiBold}.ttf', 'package.json', 'LICENSE*'] },
    { from: 'LICENSE', to: 'LICENSE' },
    { from: 'packaging/NOTICE.md', to: 'NOTICE.md' },
    { from: 'out/licences.md', to: 'licences-core.md' },
    { from: 'out/renderer/licences.md', to: 'licences-window.md' },
    { from: 'node_modules/node-addon-api/LICENSE.md', to: 'licences-addon.md' },
  ],
  fileAssociations: {
    ext: 'highwater',
    name: 'Highwater project',
    description: 'Highwater project',
    mimeType: 'application/x-highwater',
    role: 'Editor',
    rank: 'Owner',
  },
  electronFuses: {
    runAsNode: false,
    enableNodeOptionsEnvironmentVariable: false,
    enableNodeCliInspectArguments: false,
    onlyLoadAppFromAsar: true,
    enableEmbeddedAsarIntegrityValidation: true,
    // The window's page is a file in the archive, and its scripts are modules.
    grantFileProtocolExtraPrivileges: true,
    // Changing a fuse spoils the signature, without which an Arm Mac runs nothing.
    resetAdHocDarwinSignature: true,
  },
  linux: {
    target: ['deb', 'AppImage', 'tar.gz'],
    category: 'Science',
    synopsis: 'The worst storm surge at a place',
    maintainer: 'Highwater contributors',
    syncDesktopName: true,
  },
  mac: { target: 'dmg', category: 'public.app-category.weather', minimumSystemVersion: '12.0' },
  win: { target: 'nsis' },
  // electron-builder registers a file type only when it installs for all users.
  nsis: { oneClick: false, perMachine: true, allowToChangeInstallationDirectory: true },
};
