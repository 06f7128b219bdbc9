// A guest's time zone and locale are the same on both tiers, whatever the machine's are.
process.env.TZ = 'UTC';
process.env.LC_ALL = 'en_US.UTF-8';
