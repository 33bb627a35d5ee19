export interface Release {
  version: string;
  /** Where this version's zip will be. */
  download: string;
  /** Where the newest module.json will always be. Foundry cannot offer updates without it. */
  manifest?: string;
  /** The project's home page. */
  url?: string;
}

/** The manifest of a release. Throws on a version or an address that Foundry could not use. */
export function stamp(manifest: object, release: Release): object {
  const version = release.version.trim().replace(/^v/i, "");
  if (!/^\d+\.\d+\.\d+$/.test(version)) throw new Error(`"${release.version}" is not a version such as 1.2.0.`);
  const address = (text: string): string => {
    if (/^https?:$/.test(URL.parse(text)?.protocol ?? "")) return text.trim();
    throw new Error(`"${text}" is not an http or https address.`);
  };
  return {
    ...manifest,
    version,
    download: address(release.download),
    manifest: release.manifest && address(release.manifest),
    url: release.url && address(release.url),
  };
}
