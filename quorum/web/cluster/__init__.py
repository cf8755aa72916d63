"""The service on Aegra, whose workers, queue and leases carry out the runs."""
