export default { output: 'standalone', serverExternalPackages: ['hardwall'] };
