// These give a guest the same time zone and locale on both tiers, whatever the machine's settings are.
process.env.TZ = 'UTC';
process.env.LC_ALL = 'en_US.UTF-8';
