export default { serverExternalPackages: ['hardwall'] };
