also_listed: [kai.scheduler/SchedulingShard]
