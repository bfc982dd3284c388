// Which shard this process is, according to whatever started it.
#pragma once

#include <loshu/search.hpp>

namespace loshu::host {

// For --shard auto. The shard's number and the count come from the environment:
//
//   a Slurm job array   SLURM_ARRAY_TASK_ID, with _MIN, _MAX, _STEP and _COUNT
//   Open MPI's mpirun   OMPI_COMM_WORLD_RANK and OMPI_COMM_WORLD_SIZE
//   MPICH's mpirun      PMI_RANK and PMI_SIZE
//   srun                SLURM_PROCID, and SLURM_STEP_NUM_TASKS or SLURM_NTASKS
//
// The first of the last three that is set divides an array task's shard further. A batch script is
// one process, however many tasks it has booked, so without srun or mpirun it is not divided.
// Throws Error if there is no launcher.
Shard shard_from_launcher();

}  // namespace loshu::host
