export async function intake(_files: string[], _options: object): Promise<void> {}
