! Spreads heat over a plate, then tries each kind of real, complex numbers, files and formats. It stops with status 3.
program heat
  implicit none
  integer, parameter :: side = 48
  real(8) :: plate(side, side), again(side, side)
  real(10) :: extended
  real(16) :: quadruple
  complex(8) :: z
  character(len=:), allocatable :: words
  character(len=32) :: line
  integer :: step, unit, number

  plate = 0
  plate(1, :) = [(real(step * (side - step), 8) / side, step = 1, side)]
  do step = 1, 500
    plate(2:side-1, 2:side-1) = (plate(:side-2, 2:side-1) + plate(3:, 2:side-1) &
                                 + plate(2:side-1, :side-2) + plate(2:side-1, 3:)) / 4
  end do
  print *, sum(plate), maxloc(plate(2:, :)), count(plate > 1)
  print '(4es18.10)', matmul(plate(1:4, 5:12), plate(2:9, 24))

  extended = 0
  quadruple = 0
  z = 0
  do step = 1, 1000
    extended = extended + 1 / real(step, 10)**2
    quadruple = quadruple + 1 / real(step, 16)**2
    z = z * z + (-0.4d0, 0.3d0)
  end do
  print *, sqrt(6 * extended), sqrt(6 * quadruple), real(extended, 4), z
  print '(4f16.11)', sin(plate(2, 24)), exp(z), log(extended)

  open (newunit=unit, file='plate.bin', form='unformatted', status='new')
  write (unit) plate
  rewind (unit)
  read (unit) again
  close (unit, status='delete')
  write (line, '(i8.6)') nint(1000 * again(3, 20))
  read (line, *) number
  words = 'read back ' // trim(adjustl(line))
  print *, words, number, all(again == plate)
  stop 3
end program heat
